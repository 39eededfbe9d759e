/** The session beans that applications, REST and the pages call. */
@NullMarked
package io.waybill.server.facade;

import org.jspecify.annotations.NullMarked;
