package io.waybill.clients;

/**
 * A client library behind a line protocol. A command is {@code NAME ADDRESS [BODY]}, and uses a
 * connection of its own. The response is {@code ok [BODY]} or {@code error MESSAGE}.
 *
 * <ul>
 *   <li>{@code send}, {@code send-topic}: sends one message.
 *   <li>{@code receive-acknowledge}: receives one message, acknowledges it, and closes.
 *   <li>{@code receive-auto}: the same in the library's default acknowledgement mode.
 *   <li>{@code receive-close}: receives one message, and closes with no acknowledgement.
 *   <li>{@code receive-hold}: receives one message, and stays connected with no acknowledgement.
 * </ul>
 */
interface ProtocolClient extends AutoCloseable {
  String executeCommand(String command) throws Exception;

  /** Ends the client's process with kill -9, if it has one. */
  @Override
  void close();
}
