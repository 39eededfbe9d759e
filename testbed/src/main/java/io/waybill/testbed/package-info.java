/** Real servers and databases, each in its own process, for the tests and the benchmark. */
@NullMarked
package io.waybill.testbed;

import org.jspecify.annotations.NullMarked;
