package queuescope;

/** The time that YARN sees, by way of {@link Agent}. */
public final class VirtualClock {
  static final long EPOCH = 1_000_000_000_000L;

  /** Milliseconds since the scenario began. */
  static volatile long now;

  public static long currentTimeMillis() {
    return EPOCH + now;
  }

  public static long nanoTime() {
    return currentTimeMillis() * 1_000_000;
  }
}
