//! Finding code objects in files, whole and damaged.

mod common;

use std::io::Write;

use amdgpu_mc::{
    asm::assemble,
    disasm::Format,
    object::{CodeObject, Error, SymbolKind, members},
};
use common::{fixture, print_file, rounds};

fn targets(file: &[u8]) -> Result<Vec<String>, Error> {
    members(file)?.map(|member| Ok(member?.target.to_string())).collect()
}

fn bundle(entries: &[(&str, &[u8])]) -> Vec<u8> {
    let mut bytes = [&b"__CLANG_OFFLOAD_BUNDLE__"[..], &(entries.len() as u64).to_le_bytes()].concat();
    let mut offset = bytes.len() + entries.iter().map(|(name, _)| 24 + name.len()).sum::<usize>();
    for (name, contents) in entries {
        bytes.extend([offset, contents.len(), name.len()].iter().flat_map(|&number| (number as u64).to_le_bytes()));
        bytes.extend(name.bytes());
        offset += contents.len();
    }
    bytes.extend(entries.iter().flat_map(|(_, contents)| *contents));
    bytes
}

fn plain_bundle() -> Vec<u8> {
    bundle(&[
        ("openmp-nvptx64-nvidia-cuda--sm_70", b"other"),
        ("hip-amdgcn-amd-amdhsa--gfx1030", &fixture("symbols.o")),
    ])
}

fn zlib_bundle(version: u16, claimed_size: usize) -> Vec<u8> {
    let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(&plain_bundle()).unwrap();
    let stream = encoder.finish().unwrap();
    let sizes = match version {
        1 => (claimed_size as u32).to_le_bytes().to_vec(),
        2 => [24 + stream.len(), claimed_size].map(|size| (size as u32).to_le_bytes()).concat(),
        _ => [32 + stream.len(), claimed_size].map(|size| (size as u64).to_le_bytes()).concat(),
    };
    [&b"CCOB"[..], &version.to_le_bytes(), &[0, 0], &sizes, &[0; 8], &stream].concat()
}

#[test]
fn a_host_file_gives_the_members_of_its_plain_and_its_zstd_bundle() {
    let file = fixture("host.o");
    assert_eq!(targets(&file).unwrap(), ["gfx900:xnack+", "gfx900:xnack-", "gfx1100", "gfx1030"]);
    assert_eq!(members(&file).unwrap().last().unwrap().unwrap().bytes, fixture("symbols.o"));
}

#[test]
fn zlib_bundles_of_every_version_can_follow_each_other() {
    let size = plain_bundle().len();
    let file = [zlib_bundle(1, size), zlib_bundle(2, size), vec![0; 5], zlib_bundle(3, size), plain_bundle()].concat();
    assert_eq!(targets(&file).unwrap(), ["gfx1030"; 4]);
}

#[test]
fn a_kernel_is_known_by_its_descriptor_and_ends_where_its_size_says() {
    let file = fixture("waves.hsaco");
    let text = &CodeObject::parse(&file).unwrap().sections[0];
    let kernels: Vec<_> = text.symbols().iter().filter(|symbol| symbol.kind == SymbolKind::Kernel).collect();
    assert_eq!(kernels.iter().map(|kernel| &*kernel.name).collect::<Vec<_>>(), ["narrow", "wide"]);
    let part = text.part(kernels[0]).unwrap();
    assert_eq!((part.address(), part.bytes().len(), part.symbols().len()), (kernels[0].address, 12, 2));
}

#[test]
fn damage_is_named() {
    let (object, plain, mut host) = (fixture("symbols.o"), plain_bundle(), fixture("host.o"));
    let hash = host.windows(4).position(|bytes| bytes == b"CCOB").unwrap() + 24;
    host[hash] ^= 1;
    let cases: [(&[u8], &str); 10] = [
        (&object[..40], "damaged ELF file: its header is cut off"),
        (&object[..100], "damaged ELF file: its section table ends at byte"),
        (&plain[..40], "the bundle at offset 0x0: damaged: its header is cut off"),
        (&plain[..plain.len() - 1], "entry \"hip-amdgcn-amd-amdhsa--gfx1030\": damaged: it reaches past the end"),
        (&bundle(&[("hip-amdgcn-amd-amdhsa--gfx900", b"BC\xc0\xde")]), "LLVM bitcode, not machine code"),
        (&zlib_bundle(3, plain.len() - 1), "it does not unpack to the"),
        (&zlib_bundle(3, 1 << 40), "it unpacks to 1099511627776 bytes, and the limit is"),
        (&zlib_bundle(4, 0), "version 4 of compressed bundles is not supported"),
        (&host, "its contents do not match its hash"),
        (b"!<arch>\n", "a static library"),
    ];
    for (file, cause) in cases {
        let message = print_file("", file, Format::Listing).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn mangled_files_never_panic_and_their_source_gives_their_code_back() {
    let size = plain_bundle().len();
    let files = [fixture("symbols.o"), fixture("waves.hsaco"), fixture("host.o"), plain_bundle(), zlib_bundle(1, size)];
    let (mut random, mut read) = (fastrand::Rng::with_seed(4), 0);
    for round in 0..rounds(2000) {
        let mut file = files[round % files.len()].clone();
        for _ in 0..random.usize(1..6) {
            let at = random.usize(..file.len() - 8);
            match random.u8(..4) {
                0 => file[at & !7..][..8].copy_from_slice(&(u64::MAX - random.u64(..200)).to_le_bytes()),
                1 => file[at] = random.u8(..12),
                _ => file[at] = random.u8(..),
            }
        }
        file.truncate(if random.u8(..8) == 0 { random.usize(..file.len()) } else { file.len() });
        let [listing, _, source] = [Format::Listing, Format::Json, Format::Source].map(|it| print_file("", &file, it));
        read += usize::from(listing.is_ok());
        if let (Ok(object), Ok(source)) = (CodeObject::parse(&file), source)
            && let Some(processor) = object.target.processor()
        {
            let target = amdgpu_mc::object::WaveSize::target(object.wave_size, processor, "").unwrap();
            let code: Vec<_> = object.sections.iter().flat_map(|section| section.bytes()).copied().collect();
            assert_eq!(assemble(&target, &source), Ok(code), "{source}");
        }
    }
    assert!((rounds(200)..rounds(1800)).contains(&read), "{read} read");
}
