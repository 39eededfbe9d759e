/** The API with which applications send jobs, execute them and read their history. */
@NullMarked
package io.waybill;

import org.jspecify.annotations.NullMarked;
