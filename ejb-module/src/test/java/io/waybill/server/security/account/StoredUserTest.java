package io.waybill.server.security.account;

import static org.assertj.core.api.Assertions.assertThat;

import io.waybill.Body;
import io.waybill.Right;
import io.waybill.security.account.Grant;
import io.waybill.security.account.Token;
import io.waybill.security.account.User;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class StoredUserTest {
  @Test
  void storedDescriptionKeepsItsFormat() {
    String stored =
        """
        {"disabled":true,"grants":[{"pattern":"orders*","rights":["VIEW_BODIES"]}],"groups":["shop"],\
        "name":"ann","outside":false,"passwordHash":"hash",\
        "tokens":[{"createdAt":1,"digest":"digest","expiresAt":2,"id":"id","label":"till"}]}\
        """;
    var user =
        new User(
            "ann",
            "hash",
            true,
            false,
            List.of("shop"),
            List.of(new Grant("orders*", Set.of(Right.VIEW_BODIES))),
            List.of(new Token("id", "till", "digest", 1, 2)),
            0,
            0);

    assertThat(Body.of(stored).as(User.class)).isEqualTo(user);
    assertThat(Body.of(user).text()).contains("\"generation\":0", "\"loginEpoch\":0");
    User recreated = user.withGeneration(2).withLoginEpoch(7);
    assertThat(Body.of(recreated).as(User.class)).isEqualTo(recreated);
  }
}
