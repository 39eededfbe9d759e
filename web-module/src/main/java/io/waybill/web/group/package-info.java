/** Job groups, and a job's dependencies, dependents and failure handlers. */
@NullMarked
package io.waybill.web.group;

import org.jspecify.annotations.NullMarked;
