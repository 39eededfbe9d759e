/** Measures a server that holds millions of jobs which cannot start. */
@NullMarked
package io.waybill.campaign.backlog;

import org.jspecify.annotations.NullMarked;
