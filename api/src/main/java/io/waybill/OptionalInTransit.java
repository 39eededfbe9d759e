package io.waybill;

import java.io.Serializable;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The serialized form of an {@link Optional}, which is not serializable. It is resolved to an
 * {@code Optional} in the remote caller, so applications never see it.
 *
 * @hidden Internal to Waybill.
 */
@SuppressWarnings("InvalidBlockTag") // Error Prone does not know that a class may be hidden.
public final class OptionalInTransit implements Serializable {
  private static final long serialVersionUID = 1L;

  private final @Nullable Serializable value;

  /** The value, if there is one, must be serializable. */
  public OptionalInTransit(Optional<?> optional) {
    value = (Serializable) optional.orElse(null);
  }

  private Object readResolve() {
    return Optional.ofNullable(value);
  }
}
