package io.sealift.payload;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.google.flatbuffers.FlatBufferBuilder;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.nio.channels.WritableByteChannel;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.flatbuf.Buffer;
import org.apache.arrow.flatbuf.FieldNode;
import org.apache.arrow.flatbuf.Footer;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flatbuf.RecordBatch;
import org.apache.arrow.vector.ipc.ArrowStreamWriter;
import org.apache.arrow.vector.ipc.WriteChannel;
import org.apache.arrow.vector.ipc.message.ArrowBlock;
import org.apache.arrow.vector.ipc.message.ArrowFooter;
import org.apache.arrow.vector.ipc.message.IpcOption;
import org.apache.arrow.vector.ipc.message.MessageSerializer;
import org.apache.arrow.vector.types.pojo.Schema;

/**
 * An Arrow IPC file of one record batch. Arrow's own writer needs each buffer in one piece, and its
 * reader makes a second copy of the file; either would double a chunk's memory.
 */
final class IpcFile {
  static final int ALIGNMENT = 8;

  private static final byte[] MAGIC = "ARROW1".getBytes(US_ASCII);

  /** The continuation marker and the length that stand before a message. */
  private static final int MESSAGE_PREFIX = 2 * Integer.BYTES;

  /** A vector to write: its buffers in Arrow's order, each in pieces. */
  record Vector(int nulls, List<List<ByteBuffer>> buffers) {}

  /** A file that was read: the buffers of all its vectors, in Arrow's order. */
  record Batch(Schema schema, long rows, List<ByteBuffer> buffers) {}

  private IpcFile() {}

  static long size(Schema schema, List<Vector> vectors) {
    try {
      return write(schema, 0, vectors, Channels.newChannel(OutputStream.nullOutputStream()));
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
  }

  /** Returns the number of bytes written. */
  static long write(Schema schema, int rows, List<Vector> vectors, WritableByteChannel channel)
      throws IOException {
    List<List<ByteBuffer>> buffers =
        vectors.stream().flatMap(vector -> vector.buffers().stream()).toList();
    WriteChannel out = new WriteChannel(channel);
    out.write(MAGIC);
    out.align();
    MessageSerializer.serialize(out, schema);

    long start = out.getCurrentPosition();
    ByteBuffer header = header(rows, vectors, buffers);
    int headerBytes =
        MessageSerializer.writeMessageBuffer(out, header.remaining(), header, IpcOption.DEFAULT);
    for (List<ByteBuffer> buffer : buffers) {
      for (ByteBuffer piece : buffer) {
        out.write(piece.duplicate());
      }
      out.align();
    }
    ArrowBlock block =
        new ArrowBlock(start, headerBytes, out.getCurrentPosition() - start - headerBytes);
    ArrowStreamWriter.writeEndOfStream(out, IpcOption.DEFAULT);

    long footerBytes = out.write(new ArrowFooter(schema, List.of(), List.of(block)), false);
    out.writeIntLittleEndian((int) footerBytes);
    out.write(MAGIC);
    return out.getCurrentPosition();
  }

  private static ByteBuffer header(int rows, List<Vector> vectors, List<List<ByteBuffer>> buffers) {
    // With zeros spelt out, the header is as long for an empty chunk as for a full one.
    FlatBufferBuilder builder = new FlatBufferBuilder().forceDefaults(true);
    // FlatBuffers are built back to front.
    RecordBatch.startNodesVector(builder, vectors.size());
    for (int i = vectors.size() - 1; i >= 0; i--) {
      FieldNode.createFieldNode(builder, rows, vectors.get(i).nulls());
    }
    int nodes = builder.endVector();
    long bodyBytes = buffers.stream().mapToLong(buffer -> aligned(length(buffer))).sum();
    long offset = bodyBytes;
    RecordBatch.startBuffersVector(builder, buffers.size());
    for (int i = buffers.size() - 1; i >= 0; i--) {
      long length = length(buffers.get(i));
      offset -= aligned(length);
      Buffer.createBuffer(builder, offset, length);
    }
    int layout = builder.endVector();
    RecordBatch.startRecordBatch(builder);
    RecordBatch.addLength(builder, rows);
    RecordBatch.addNodes(builder, nodes);
    RecordBatch.addBuffers(builder, layout);
    int batch = RecordBatch.endRecordBatch(builder);
    return MessageSerializer.serializeMessage(
        builder, MessageHeader.RecordBatch, batch, bodyBytes, IpcOption.DEFAULT);
  }

  /** Returns views of {@code file}. Any runtime exception means that it is not such a file. */
  static Batch read(ByteBuffer file) {
    int magicAt = file.limit() - MAGIC.length;
    require(slice(file, 0, MAGIC.length).equals(ByteBuffer.wrap(MAGIC)));
    require(slice(file, magicAt, MAGIC.length).equals(ByteBuffer.wrap(MAGIC)));
    int footerEnd = magicAt - Integer.BYTES;
    int footerBytes = file.getInt(footerEnd);
    ArrowFooter footer =
        new ArrowFooter(Footer.getRootAsFooter(slice(file, footerEnd - footerBytes, footerBytes)));
    require(footer.getRecordBatches().size() == 1 && footer.getDictionaries().isEmpty());

    ArrowBlock block = footer.getRecordBatches().get(0);
    Message message =
        Message.getRootAsMessage(
            slice(
                file,
                block.getOffset() + MESSAGE_PREFIX,
                block.getMetadataLength() - MESSAGE_PREFIX));
    require(message.headerType() == MessageHeader.RecordBatch);
    RecordBatch batch = (RecordBatch) message.header(new RecordBatch());
    require(batch.compression() == null);
    ByteBuffer body =
        slice(file, block.getOffset() + block.getMetadataLength(), block.getBodyLength());
    List<ByteBuffer> buffers = new ArrayList<>();
    for (int i = 0; i < batch.buffersLength(); i++) {
      buffers.add(slice(body, batch.buffers(i).offset(), batch.buffers(i).length()));
    }
    return new Batch(footer.getSchema(), batch.length(), buffers);
  }

  private static ByteBuffer slice(ByteBuffer whole, long offset, long length) {
    return whole
        .slice(Math.toIntExact(offset), Math.toIntExact(length))
        .order(ByteOrder.LITTLE_ENDIAN);
  }

  private static void require(boolean condition) {
    if (!condition) {
      throw new IllegalArgumentException("Not an uncompressed Arrow file of one batch.");
    }
  }

  private static long length(List<ByteBuffer> pieces) {
    return pieces.stream().mapToLong(ByteBuffer::remaining).sum();
  }

  private static long aligned(long length) {
    return (length + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
  }
}
