package io.sealift.payload;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sealift.core.failure.ErrorCode;
import io.sealift.core.failure.SealiftException;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.junit.jupiter.api.Test;

class ArrowMemoryTest {
  @Test
  void chunksThatTogetherExceedTheProcessAreToldToTryAgain() {
    try (BufferAllocator process = new RootAllocator(3072);
        ArrowMemory second = new ArrowMemory(process, 2048)) {
      try (ArrowMemory first = new ArrowMemory(process, 2048)) {
        first.allocate(2048);
        assertThatThrownBy(() -> second.allocate(2048))
            .isInstanceOfSatisfying(
                SealiftException.class,
                refusal -> {
                  assertThat(refusal.failure().code()).isEqualTo(ErrorCode.BUDGET_EXCEEDED);
                  assertThat(refusal.failure().retryable()).isTrue();
                });
      }
      assertThat(second.allocate(2048).capacity()).isEqualTo(2048);
    }
  }
}
