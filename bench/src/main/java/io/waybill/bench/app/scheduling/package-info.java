/**
 * The loads of the scheduler and of workflows. A comparison with an older checkout deploys the
 * application without this package.
 */
@NullMarked
package io.waybill.bench.app.scheduling;

import org.jspecify.annotations.NullMarked;
