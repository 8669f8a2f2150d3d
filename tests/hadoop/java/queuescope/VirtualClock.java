package queuescope;

/** The time that YARN sees, by way of {@link Agent}. */
public final class VirtualClock {
  static final long EPOCH = 1_000_000_000_000L;

  /** Milliseconds since the scenario began. */
  static volatile long now;

  /** Thrown into a heartbeat that reads the clock too often ever to end. */
  static final class Stuck extends Error {}

  private static final long PATIENCE = 200_000;
  private static long readings = Long.MIN_VALUE;

  /** With no limit on its assignments, Hadoop repeats for ever a local proposal that it cannot commit. */
  static void watch(Runnable heartbeat) {
    readings = 0;
    try {
      heartbeat.run();
    } finally {
      readings = Long.MIN_VALUE;
    }
  }

  public static long currentTimeMillis() {
    if (++readings == PATIENCE) {
      throw new Stuck();
    }
    return EPOCH + now;
  }

  public static long nanoTime() {
    return currentTimeMillis() * 1_000_000;
  }
}
