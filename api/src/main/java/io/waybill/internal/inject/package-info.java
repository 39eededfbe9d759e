/** Makes the facade injectable in every deployment. Not public API. */
@NullMarked
package io.waybill.internal.inject;

import org.jspecify.annotations.NullMarked;
