/** A simulated shop that generates load, so that the pages have data to show. */
@NullMarked
package io.waybill.demo;

import org.jspecify.annotations.NullMarked;
