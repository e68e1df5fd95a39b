// Follows the status of Run Once, across restarts of Home Assistant.

const RETRY_MS = 3000;

/** Call back with each status, and return the way to stop. */
export function followStatus(connection, onStatus) {
  let unsubscribe, timer;
  let stopped = false;

  async function subscribe() {
    clearTimeout(timer);
    try {
      // The connection would try only once, and it is back before integrations are.
      unsubscribe = await connection.subscribeMessage(
        onStatus,
        { type: "run_once/subscribe" },
        { resubscribe: false },
      );
      if (stopped) stop();
    } catch {
      if (stopped || !connection.connected) return;
      onStatus({ problem: "closed" });
      timer = setTimeout(subscribe, RETRY_MS);
    }
  }

  function lost() {
    clearTimeout(timer);
    // On the next connection its id will be that of another command.
    unsubscribe = undefined;
    onStatus({ problem: "disconnected" });
  }

  function stop() {
    stopped = true;
    clearTimeout(timer);
    connection.removeEventListener("ready", subscribe);
    connection.removeEventListener("disconnected", lost);
    // It fails only if the connection has gone, and the subscription with it.
    unsubscribe?.().catch(() => {});
    unsubscribe = undefined;
  }

  connection.addEventListener("ready", subscribe);
  connection.addEventListener("disconnected", lost);
  if (connection.connected) subscribe();
  return stop;
}
