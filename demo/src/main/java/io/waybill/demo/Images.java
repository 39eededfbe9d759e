package io.waybill.demo;

import io.waybill.Body;
import java.awt.Color;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.function.IntBinaryOperator;
import javax.imageio.ImageIO;

/** Draws and scales down fabric swatches pixel by pixel, which works on a headless JDK. */
final class Images {
  private static final int SCALE_DIVISOR = 3;

  private Images() {}

  static Body createSwatch() {
    float hue = Simulation.randomInt(0, 360) / 360f;
    int stripe = Simulation.randomInt(12, 48);
    return createPng(
        360,
        240,
        (x, y) -> Color.HSBtoRGB(hue, 0.2f + 0.25f * (x / stripe % 2 + y / stripe % 2), 0.9f));
  }

  static Body scaleDown(Body source) {
    try (InputStream in = source.open()) {
      BufferedImage large = ImageIO.read(in);
      return createPng(
          large.getWidth() / SCALE_DIVISOR,
          large.getHeight() / SCALE_DIVISOR,
          (x, y) -> large.getRGB(x * SCALE_DIVISOR, y * SCALE_DIVISOR));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Body createPng(int width, int height, IntBinaryOperator colour) {
    var image = new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB);
    for (int y = 0; y < height; y++) {
      for (int x = 0; x < width; x++) {
        image.setRGB(x, y, colour.applyAsInt(x, y));
      }
    }
    return Body.collect(Body.Kind.BYTES, "image/png", out -> ImageIO.write(image, "png", out));
  }
}
