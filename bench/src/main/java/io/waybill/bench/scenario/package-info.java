/** Waybill's benchmark scenarios, driven from outside its server. */
@NullMarked
package io.waybill.bench.scenario;

import org.jspecify.annotations.NullMarked;
