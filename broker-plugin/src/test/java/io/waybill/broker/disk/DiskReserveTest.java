package io.waybill.broker.disk;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;

class DiskReserveTest {
  private static final long GIB = 1L << 30;

  @Test
  void defaultIsTwoGigabytesOrATenthOfASmallDisk() {
    assertThat(DiskReserve.parseBytes("", 500 * GIB)).isEqualTo(2 * GIB);
    assertThat(DiskReserve.parseBytes(" ", 10 * GIB)).isEqualTo(GIB);
  }

  @Test
  void everyFormatOfASizeGivesTheSameReserve() {
    for (String input : List.of("512MB", " 512 mib", "512m", "0.5GB", "536870912", "5%", "5 %")) {
      assertThat(DiskReserve.parseBytes(input, 10 * GIB)).as(input).isEqualTo(GIB / 2);
    }
  }

  @Test
  void invalidSizeIsRejectedWithTheSettingName() {
    for (String input : List.of("plenty", "-1GB", "2 GB free")) {
      assertThatThrownBy(() -> DiskReserve.parseBytes(input, GIB))
          .hasMessageContaining("waybill.disk-reserve");
    }
  }
}
