/** Pages and REST resources for users, groups, grants and tokens. */
@NullMarked
package io.waybill.web.account;

import org.jspecify.annotations.NullMarked;
