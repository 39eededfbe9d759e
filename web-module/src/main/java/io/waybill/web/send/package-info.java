/** Sending jobs and publishing messages. */
@NullMarked
package io.waybill.web.send;

import org.jspecify.annotations.NullMarked;
