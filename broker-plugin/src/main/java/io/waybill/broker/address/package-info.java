/** Validates the addresses that clients send to and consume from. */
@NullMarked
package io.waybill.broker.address;

import org.jspecify.annotations.NullMarked;
