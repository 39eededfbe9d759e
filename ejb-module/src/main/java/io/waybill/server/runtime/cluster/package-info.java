/** Coordinates the nodes of a cluster through database locks and broker messages. */
@NullMarked
package io.waybill.server.runtime.cluster;

import org.jspecify.annotations.NullMarked;
