package io.waybill;

import jakarta.enterprise.inject.Stereotype;
import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a public method of a {@link Worker} that executes jobs. It may take an {@link Attempt}, and
 * the body as a {@code String}, {@code byte[]}, {@code InputStream}, {@link Body}, {@code
 * jakarta.jms.Message} or type bound from JSON or XML, or on a batch queue a {@link Batch}. Its
 * return value is the reply and the stored result.
 */
// A stereotype turns CDI on, so that @Inject works in a WAR with only a worker and no beans.xml.
@Stereotype
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Action {
  /**
   * The action, case-insensitive. If empty, the method handles every action that has no other
   * method.
   */
  String name() default "";

  /**
   * A queue or a subscription ({@code NAME@TOPIC}), which is created on deployment; or a pattern in
   * which {@code *} matches any text.
   */
  String queue();

  /** The JMS selector that a subscription is created with. */
  String selector() default "";
}
