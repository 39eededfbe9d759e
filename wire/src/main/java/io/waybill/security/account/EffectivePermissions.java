package io.waybill.security.account;

import io.waybill.Right;
import io.waybill.internal.binding.QueuePatterns;
import io.waybill.internal.text.Names;
import io.waybill.wire.address.Addresses;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/** A user's effective permissions, from its own grants and those of its groups. */
public final class EffectivePermissions {
  /** The permissions of an unknown or disabled user. */
  public static final EffectivePermissions NONE = new EffectivePermissions(List.of());

  private static final int MAX_CACHED_NAMES = 4096;

  private record Rule(Pattern namePattern, int rightsMask) {}

  private final List<Rule> rules;
  private final int globalMask;
  private final int anyGrantMask;
  private final Map<String, Integer> masksByName = new ConcurrentHashMap<>();

  EffectivePermissions(List<Grant> grants) {
    rules =
        grants.stream()
            .map(it -> new Rule(QueuePatterns.compile(it.pattern()), toMask(it)))
            .toList();
    anyGrantMask =
        grants.stream().mapToInt(EffectivePermissions::toMask).reduce(0, (a, b) -> a | b);
    globalMask =
        grants.stream()
            .filter(grant -> grant.pattern().equals(Grant.MATCH_ALL))
            .mapToInt(EffectivePermissions::toMask)
            .reduce(0, (a, b) -> a | b);
  }

  /**
   * Whether the user has the right on a queue, a topic, or a subscription such as {@code
   * audit@prices}. A grant on a topic covers its subscriptions. The result is cached by name.
   */
  public boolean hasRight(Right right, String name) {
    return hasRightOnAll(right) || (hasRightOnAny(right) && (getMask(name) & toBit(right)) != 0);
  }

  /** Whether the user has the right on {@code *}. */
  public boolean hasRightOnAll(Right right) {
    return (globalMask & toBit(right)) != 0;
  }

  /** Whether any grant gives the right. */
  public boolean hasRightOnAny(Right right) {
    return (anyGrantMask & toBit(right)) != 0;
  }

  /** Whether the user may manage users, and all other resources that belong to no single queue. */
  public boolean isAdministrator() {
    return hasRightOnAll(Right.ADMINISTER);
  }

  private int getMask(String name) {
    Integer cachedMask = masksByName.get(name);
    if (cachedMask != null) {
      return cachedMask;
    }
    int mask = computeMask(Names.toKey(name));
    if (masksByName.size() < MAX_CACHED_NAMES && name.length() <= 512) {
      masksByName.put(name, mask);
    }
    return mask;
  }

  // A subscriber chooses its own name, so only a pattern that contains {@code @} may match that
  // part.
  private int computeMask(String name) {
    String topic = Addresses.findTopic(name);
    int mask = 0;
    for (Rule rule : rules) {
      boolean matchFullName = topic == null || rule.namePattern().pattern().contains("@");
      if (rule.namePattern().matcher(matchFullName || topic == null ? name : topic).matches()) {
        mask |= rule.rightsMask();
      }
    }
    return mask;
  }

  private static int toMask(Grant grant) {
    int mask = 0;
    for (Right right : Right.values()) {
      if (grant.rights().stream().anyMatch(grantedRight -> grantedRight.includes(right))) {
        mask |= toBit(right);
      }
    }
    return mask;
  }

  @SuppressWarnings("EnumOrdinal") // The bit masks are never stored or exposed.
  private static int toBit(Right right) {
    return 1 << right.ordinal();
  }
}
