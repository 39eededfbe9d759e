/** The account snapshot as an Elytron realm. Only WildFly loads these classes. */
@NullMarked
package io.waybill.wire.realm;

import org.jspecify.annotations.NullMarked;
