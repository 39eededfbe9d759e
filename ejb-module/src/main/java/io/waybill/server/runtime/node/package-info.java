/** The periodic task interfaces, and this node's timeouts and activity tracking. */
@NullMarked
package io.waybill.server.runtime.node;

import org.jspecify.annotations.NullMarked;
