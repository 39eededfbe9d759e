package io.waybill.security.account;

/**
 * Identifies the owner of a job. The ID is the submitter's name, with a suffix such as {@code #2}
 * for a user that reuses a deleted user's name. Ownership compares IDs; callers see only names.
 */
public final class SubmitterIds {
  private static final char SEPARATOR = '#';

  private SubmitterIds() {}

  static String format(User user) {
    return format(user.name(), user.generation());
  }

  private static String format(String name, int generation) {
    return generation == 0 ? name : name + SEPARATOR + generation;
  }

  /** Returns the ID of the current user named {@code userName}, or the name if there is none. */
  public static String getCurrentId(String userName) {
    return AccountSnapshot.getCurrent().getSubmitterId(userName);
  }

  /** Whether {@code submitterId} has the generation suffix of {@code user}, or both have none. */
  public static boolean hasGenerationOf(String submitterId, User user) {
    return submitterId.equals(format(getName(submitterId), user.generation()));
  }

  /** Returns the ID without its generation suffix. */
  public static String getName(String submitterId) {
    int separatorIndex = submitterId.lastIndexOf(SEPARATOR);
    return separatorIndex > 0 && submitterId.substring(separatorIndex + 1).matches("\\d+")
        ? submitterId.substring(0, separatorIndex)
        : submitterId;
  }
}
