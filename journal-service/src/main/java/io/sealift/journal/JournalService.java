package io.sealift.journal;

import io.sealift.journal.api.Backend;
import io.sealift.journal.api.ManifestFolder;
import io.sealift.journal.api.Runs;
import io.sealift.worker.kafka.RunBoard;
import io.sealift.worker.node.Node;
import io.sealift.worker.node.Service;
import jakarta.inject.Inject;

/** The journal, with its API. */
public class JournalService extends Service {
  private final Backend backend;

  @Inject
  JournalService(Backend backend) {
    this.backend = backend;
  }

  @Override
  public void start(Node node) {
    ManifestFolder manifests = new ManifestFolder(node.settings().manifests());
    node.keep(new JournalHost(node));
    backend.open(new Runs(node, node.keep(new RunBoard(node.kafka())), manifests));
  }
}
