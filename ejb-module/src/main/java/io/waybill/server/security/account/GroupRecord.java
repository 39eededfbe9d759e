package io.waybill.server.security.account;

import io.waybill.Right;
import io.waybill.security.account.AccountSnapshot;
import io.waybill.security.account.Grant;
import io.waybill.security.account.Group;
import io.waybill.security.account.User;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A group, with its rights by name or pattern. */
public record GroupRecord(String name, List<String> members, Map<String, List<String>> grants) {
  static GroupRecord of(Group group, AccountSnapshot snapshot) {
    return new GroupRecord(
        group.name(),
        snapshot.getUsers().stream()
            .filter(user -> user.groups().contains(group.name()))
            .map(User::name)
            .toList(),
        describeGrants(group.grants()));
  }

  static Map<String, List<String>> describeGrants(List<Grant> grants) {
    var rightsByPattern = new TreeMap<String, List<String>>();
    for (Grant grant : grants) {
      rightsByPattern.put(
          grant.pattern(), grant.rights().stream().sorted().map(Right::toString).toList());
    }
    return rightsByPattern;
  }
}
