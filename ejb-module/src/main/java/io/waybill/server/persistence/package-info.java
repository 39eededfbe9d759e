/** The database: its schema, sessions and bulk writes. */
@NullMarked
package io.waybill.server.persistence;

import org.jspecify.annotations.NullMarked;
