/** Verifies a trial from its log files alone. It depends only on the JDK. */
@NullMarked
package io.waybill.campaign.check;

import org.jspecify.annotations.NullMarked;
