/** Rate-limited senders on every interface, which log the result of each send. */
@NullMarked
package io.waybill.campaign.load;

import org.jspecify.annotations.NullMarked;
