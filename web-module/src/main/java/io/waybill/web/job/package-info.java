/** Pages and REST resources to search jobs, inspect one, and act on it. */
@NullMarked
package io.waybill.web.job;

import org.jspecify.annotations.NullMarked;
