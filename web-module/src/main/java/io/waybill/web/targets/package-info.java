/** The built-in actions' targets, over HTTP and as pages. */
@NullMarked
package io.waybill.web.targets;

import org.jspecify.annotations.NullMarked;
