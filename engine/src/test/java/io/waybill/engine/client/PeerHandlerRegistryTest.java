package io.waybill.engine.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.waybill.WaybillException;
import io.waybill.wire.codec.Decoder;
import io.waybill.wire.codec.Encoder;
import io.waybill.wire.message.PeerSubject;
import java.util.ArrayList;
import java.util.List;
import java.util.logging.Logger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class PeerHandlerRegistryTest {
  private final Logger logger = Logger.getLogger(PeerHandlerRegistry.class.getName());
  private final List<String> logMessages = new ArrayList<>();
  private final PeerHandlerRegistry registry = new PeerHandlerRegistry();
  private final Decoder content = new Decoder(new Encoder().writeString("orders").toBytes());

  @BeforeEach
  void captureLog() {
    logger.setFilter(entry -> {
      logMessages.add(entry.getMessage());
      return false;
    });
  }

  @AfterEach
  void restoreLog() {
    logger.setFilter(null);
  }

  @Test
  void tagsAreUnique() {
    assertThat(PeerSubject.values()).extracting(PeerSubject::getTag).doesNotHaveDuplicates();
  }

  @Test
  void broadcastReachesOnlyItsSubjectsSubscriber() {
    List<String> received = new ArrayList<>();
    registry.addSubscriber(PeerSubject.QUEUE_RESUMED, in -> received.add(in.readString()));
    registry.addSubscriber(PeerSubject.NODE_STATUS, _ -> received.add("status"));
    registry.handleBroadcast("node-1", "resumed", content);
    assertThat(received).containsExactly("orders");
  }

  @Test
  void requestGetsItsHandlersResponse() {
    registry.addRequestHandler(
        PeerSubject.HAS_RUNNING_JOBS, in -> new Encoder().writeString(in.readString() + ": 1"));
    Encoder response = registry.handleRequest("node-1", "running", content);
    assertThat(new Decoder(response.toBytes()).readString()).isEqualTo("orders: 1");
  }

  @Test
  void knownSubjectWithoutAHandlerIsNoError() {
    registry.handleBroadcast("node-1", "resumed", content);
    assertThat(registry.handleRequest("node-1", "running", content).size()).isZero();
    assertThat(logMessages).isEmpty();
  }

  @Test
  void broadcastWithAnUnknownSubjectIsLogged() {
    registry.handleBroadcast("node-1", "rebalance", content);
    assertThat(logMessages).singleElement().asString().contains("node-1", "subject rebalance");
  }

  @Test
  void requestWithAnUnknownSubjectIsRejected() {
    assertThatThrownBy(() -> registry.handleRequest("node-1", "rebalance", content))
        .isInstanceOf(WaybillException.class)
        .hasMessageContaining("unknown subject rebalance");
  }
}
