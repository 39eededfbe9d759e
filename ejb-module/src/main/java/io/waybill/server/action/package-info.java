/** The built-in actions, which run on any queue. */
@NullMarked
package io.waybill.server.action;

import org.jspecify.annotations.NullMarked;
