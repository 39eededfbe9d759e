/** Job groups, and the relations between jobs: dependencies and failure handlers. */
@NullMarked
package io.waybill.server.job.group;

import org.jspecify.annotations.NullMarked;
