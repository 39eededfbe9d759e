/** Topics, their subscriptions, and live event streams. */
@NullMarked
package io.waybill.web.topic;

import org.jspecify.annotations.NullMarked;
