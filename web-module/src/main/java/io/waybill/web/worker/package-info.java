/** The deployed workers and the connected clients. */
@NullMarked
package io.waybill.web.worker;

import org.jspecify.annotations.NullMarked;
