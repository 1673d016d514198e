package io.sealift.journal;

import io.sealift.journal.access.ListenAddress;
import io.sealift.journal.api.Backend;
import io.sealift.journal.operate.Desk;
import io.sealift.journal.transfer.ManifestFolder;
import io.sealift.journal.transfer.Transfers;
import io.sealift.worker.kafka.RunBoard;
import io.sealift.worker.node.Node;
import io.sealift.worker.node.Service;
import jakarta.inject.Inject;

/** The journal, with its triggers, schedules, API and console. */
public class JournalService extends Service {
  private final Backend backend;

  @Inject
  JournalService(Backend backend) {
    this.backend = backend;
  }

  @Override
  public void start(Node node) {
    ListenAddress.check(node.settings());
    ManifestFolder manifests = new ManifestFolder(node.settings().manifests());
    node.keep(new JournalHost(node, manifests));
    backend.open(
        node,
        new Desk(node, new Transfers(manifests, node.keep(new RunBoard(node.kafka()))), "journal"));
  }
}
