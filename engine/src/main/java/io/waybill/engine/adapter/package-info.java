/** The Jakarta Connectors adapter through which message-driven beans become workers. */
@NullMarked
package io.waybill.engine.adapter;

import org.jspecify.annotations.NullMarked;
