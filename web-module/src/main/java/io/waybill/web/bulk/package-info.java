/** Operations on many jobs at once. */
@NullMarked
package io.waybill.web.bulk;

import org.jspecify.annotations.NullMarked;
