package io.waybill.limits;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks the method that checks a row of docs/limits.md. It takes that row as a {@link
 * DocumentedLimit}.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
@interface ChecksLimit {
  /** The start of the row's first cell. */
  String value();

  /** Whether it must run last, because it exhausts a server resource. */
  boolean last() default false;
}
