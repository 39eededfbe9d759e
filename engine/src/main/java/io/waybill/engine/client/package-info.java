/** The application's broker client: sessions, commits and consumers. */
@NullMarked
package io.waybill.engine.client;

import org.jspecify.annotations.NullMarked;
