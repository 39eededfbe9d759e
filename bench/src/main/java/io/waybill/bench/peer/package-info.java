/** The job queues that Waybill is compared with, each in a JVM of its own. */
@NullMarked
package io.waybill.bench.peer;

import org.jspecify.annotations.NullMarked;
