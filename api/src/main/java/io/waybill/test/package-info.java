/** The test kit for applications: an in-memory Waybill with a manually advanced clock. */
@NullMarked
package io.waybill.test;

import org.jspecify.annotations.NullMarked;
