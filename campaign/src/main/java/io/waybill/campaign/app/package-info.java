/** The application that runs in the server: workers, and senders that use the facade. */
@NullMarked
package io.waybill.campaign.app;

import org.jspecify.annotations.NullMarked;
