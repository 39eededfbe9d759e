/** The processes under test, their queues, and the collection of their results. */
@NullMarked
package io.waybill.campaign.environment;

import org.jspecify.annotations.NullMarked;
