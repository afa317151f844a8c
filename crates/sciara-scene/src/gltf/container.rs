//! The bytes behind a glTF file: its JSON, GLB chunks, and the files and data URIs that it names.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use super::{Fallible, check_supported, item, meshopt, schema};

/// A parsed file with its buffers in memory.
pub struct File {
    pub root: schema::Root,
    buffers: Vec<Vec<u8>>,
    /// For each buffer view that is compressed, once it is needed.
    unpacked: Vec<OnceLock<Fallible<Vec<u8>>>>,
    /// `None` for a file that came as bytes.
    folder: Option<PathBuf>,
}

impl File {
    pub fn open(path: &Path) -> Fallible<Self> {
        let bytes = read_file(path).map_err(|error| format!("{error}; check the path"))?;
        Self::parse(&bytes, Some(path.parent().unwrap_or(path).into()))
    }

    pub fn parse(bytes: &[u8], folder: Option<PathBuf>) -> Fallible<Self> {
        let (json, binary) =
            if bytes.starts_with(b"glTF") { split_glb(bytes)? } else { (bytes, None) };
        let json = json.trim_prefix("\u{feff}".as_bytes());
        let root = schema::parse(json).map_err(|error| {
            if error.is_eof() {
                format!("it is truncated ({error}); copy or export it again")
            } else {
                format!("it is not valid glTF ({error}); export it as glTF 2.0 or GLB")
            }
        })?;
        check_supported(&root)?;

        let unpacked = root.buffer_views.iter().map(|_| OnceLock::new()).collect();
        let mut file = Self { root, buffers: Vec::new(), unpacked, folder };
        for (index, buffer) in file.root.buffers.iter().enumerate() {
            let bytes = match (&buffer.uri, binary.filter(|_| index == 0)) {
                _ if buffer.extensions.meshopt.as_ref().is_some_and(|it| it.fallback) => {
                    Ok(Vec::new())
                }
                (Some(uri), _) => file.fetch(uri),
                (None, Some(binary)) => Ok(binary.to_vec()),
                // A fallback need not say that it is one.
                (None, None) => Ok(Vec::new()),
            };
            file.buffers.push(bytes.map_err(|cause| format!("buffer {index}: {cause}"))?);
        }
        Ok(file)
    }

    /// The bytes of a buffer view.
    pub fn view(&self, index: usize) -> Fallible<&[u8]> {
        let view = item(&self.root.buffer_views, index, "buffer view")?;
        let Some(packed) = &view.extensions.meshopt else {
            return self.slice(index, view.buffer, view.byte_offset, view.byte_length);
        };
        let stream = self.slice(index, packed.buffer, packed.byte_offset, packed.byte_length)?;
        let unpacked = self.unpacked[index].get_or_init(|| meshopt::decode(packed, stream));
        unpacked.as_deref().map_err(|cause| format!("buffer view {index}: {cause}"))
    }

    fn slice(&self, view: usize, buffer: usize, offset: usize, length: usize) -> Fallible<&[u8]> {
        let bytes = item(&self.buffers, buffer, "buffer")?;
        let end = offset.saturating_add(length);
        bytes.get(offset..end).ok_or_else(|| {
            format!(
                "buffer {buffer} is truncated: it has {} bytes and buffer view {view} needs {end}; \
                 copy or export it again",
                bytes.len()
            )
        })
    }

    /// The bytes of a data URI, or of a file named relative to this one. Never the network.
    pub fn fetch(&self, uri: &str) -> Fallible<Vec<u8>> {
        if let Ok(data) = data_url::DataUrl::process(uri) {
            let decoded = data.decode_to_vec().map(|(bytes, _)| bytes);
            return decoded.map_err(|error| format!("its data URI is broken ({error})"));
        }
        let name = percent_encoding::percent_decode_str(uri).decode_utf8_lossy().replace('\\', "/");
        // On Windows a path that starts with two slashes is a network share.
        if name.contains("://") || name.starts_with("//") {
            return Err(format!("{uri} is not a local file; save it beside the model"));
        }
        let apart = || format!("{name} is a separate file; export the model as one GLB");
        let path = self.folder.as_ref().ok_or_else(apart)?.join(&name);
        read_file(&path).map_err(|error| {
            format!("cannot read {} ({error}); keep it beside the model", path.display())
        })
    }
}

/// Refuses devices and pipes, which may never end.
fn read_file(path: &Path) -> std::io::Result<Vec<u8>> {
    if !std::fs::metadata(path)?.is_file() {
        return Err(std::io::Error::other("not a regular file"));
    }
    std::fs::read(path)
}

/// The JSON chunk, and the binary chunk if there is one.
fn split_glb(bytes: &[u8]) -> Fallible<(&[u8], Option<&[u8]>)> {
    let truncated = || format!("it is truncated at {} bytes; copy or export it again", bytes.len());
    let word = |at: usize| {
        let four = bytes.get(at..).and_then(<[u8]>::first_chunk).ok_or_else(truncated)?;
        Ok::<_, String>(u32::from_le_bytes(*four) as usize)
    };
    let chunk = |at: usize| {
        let length = word(at)?;
        bytes.get(at + 8..).and_then(|rest| rest.get(..length)).ok_or_else(truncated)
    };
    if word(4)? != 2 {
        return Err(format!("it is GLB version {}; export it as glTF 2.0", word(4)?));
    }
    let json = chunk(12)?;
    let next = 20 + json.len();
    Ok((json, (next < word(8)?).then(|| chunk(next)).transpose()?))
}
