package io.waybill.clients;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;

/** A client in a process of its own, which reads commands from its standard input. */
final class ClientProcess implements ProtocolClient {
  private final Process process;

  ClientProcess(List<String> commandLine) throws IOException {
    Redirect log = Redirect.appendTo(ClientLibrary.BUILD_DIRECTORY.resolve("clients.log").toFile());
    process = new ProcessBuilder(commandLine).redirectError(log).start();
  }

  @Override
  public String executeCommand(String command) throws Exception {
    process.outputWriter(UTF_8).append(command).append('\n').flush();
    var response = new FutureTask<>(this::readResponse);
    Thread.startVirtualThread(response);
    return response.get(90, TimeUnit.SECONDS);
  }

  /** Skips the lines that a library logs to standard output. */
  private String readResponse() {
    return process
        .inputReader(UTF_8)
        .lines()
        .filter(line -> line.startsWith("ok ") || line.startsWith("error "))
        .findFirst()
        .orElseThrow(() -> new IllegalStateException("The client exited; see target/clients.log"));
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
