//! Finding code objects in files, whole and damaged.

mod common;

use std::io::Write;

use amdgpu_mc::{
    asm::assemble,
    disasm::Format,
    object::{CodeObject, Error, FileKind, SymbolKind, TargetId, members},
};
use common::{archive, bundle, fixture, print_file, rounds};

fn targets(file: &[u8]) -> Result<Vec<String>, Error> {
    members(file)?.map(|member| Ok(member?.target.to_string())).collect()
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
fn windows_files_and_offload_sections_give_their_members() {
    for name in ["host.obj", "host.dll"] {
        assert_eq!(targets(&fixture(name)).unwrap(), targets(&fixture("host.o")).unwrap(), "{name}");
    }
    let file = fixture("offload.o");
    assert_eq!(targets(&file).unwrap(), ["gfx1030", "gfx900:xnack+", "gfx900:xnack-"]);
    let mut found = members(&file).unwrap();
    assert_eq!(found.next().unwrap().unwrap().bytes, fixture("symbols.o"));
    assert_eq!(found.by_ref().count(), 2);
    let skipped: Vec<_> = found.skipped().iter().map(|skipped| skipped.error().to_string()).collect();
    assert_eq!(skipped, ["entry \"amdgcn-amd-amdhsa--gfx90a\": LLVM bitcode, not AMD GPU machine code"]);
}

#[test]
fn a_generic_processor_covers_its_line_and_no_more() {
    let runs = |(own, built): (&str, &str)| own.parse::<TargetId>().unwrap().runs(built.parse().unwrap());
    let covered = [("gfx1153", "gfx11-generic"), ("gfx90c:xnack+", "gfx9-generic"), ("gfx950", "gfx9-4-generic")];
    assert_eq!(covered.map(runs), [true; 3]);
    let others = [
        ("gfx90a", "gfx9-generic"),
        ("gfx1030", "gfx10-1-generic"),
        ("gfx11-generic", "gfx1100"),
        ("gfx900:xnack+", "gfx9-generic:xnack-"),
    ];
    assert_eq!(others.map(runs), [false; 4]);
}

#[test]
fn each_stage_of_a_pal_pipeline_has_its_wave_size() {
    let comparisons = |name| {
        let listing = print_file("", &fixture(name), Format::Listing).unwrap();
        let masks = listing
            .lines()
            .filter_map(|line| Some(line.strip_prefix("\tv_cmp_")?.split([' ', ',']).nth(1)?.to_owned()));
        masks.collect::<Vec<_>>().join(" ")
    };
    // HS, GS, VS, PS and CS.
    assert_eq!(comparisons("pal-1.o"), "vcc vcc_lo vcc vcc_lo vcc");
    assert_eq!(comparisons("pal-2.o"), "vcc_lo vcc vcc_lo vcc vcc_lo");
    assert_eq!(comparisons("pal-3.o"), "vcc vcc_lo vcc vcc vcc_lo");
    assert_eq!(comparisons("pal-wave64.o"), "vcc");
    // The oldest metadata names no symbol, so all that there is to go by is that the stages agree.
    assert_eq!(comparisons("pal-unnamed.o"), "vcc");
}

#[test]
fn other_formats_are_named() {
    let mut zlib = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    zlib.write_all(b"code").unwrap();
    let cases: [(&[u8], &str); 16] = [
        (b"BC\xc0\xde\x35\x14\0\0", "LLVM bitcode"),
        (b"\xde\xc0\x17\x0b\0\0\0\0\x14\0\0\0", "LLVM bitcode"),
        (b"\x03\x02\x23\x07\0\x04\x01\0", "SPIR-V"),
        (b"\xcf\xfa\xed\xfe\x0c\0\0\x01", "a Mach-O file"),
        (b"\xca\xfe\xba\xbe\0\0\0\x02", "a universal Mach-O file"),
        (b"\x1f\x8b\x08\0\0\0\0\0\0\x03\x4b\x04\0\x43\xbe\xb7\xe8\x01\0\0\0", "a file packed with gzip"),
        (b"\x28\xb5\x2f\xfd\x04\x58", "a file packed with zstd"),
        (b"\xfd7zXZ\0\0\x04", "a file packed with xz"),
        (b"BZh91AY&SY\x01\x02", "a file packed with bzip2"),
        (b"PK\x03\x04\x14\0\0\0\x08\0", "a file packed with zip"),
        (&zlib.finish().unwrap(), "a file packed with zlib"),
        (b"s_nop 0\n", "text"),
        (b"\xef\xbb\xbf\ts_endpgm\r\n", "text"),
        (b"s_endpgm ; caf\xe9\n", "text"),
        (b"\xff\xfes\0_\0n\0o\0p\0", "text"),
        (b"000081bf", "hexadecimal text"),
    ];
    for (file, format) in cases {
        assert_eq!(members(file).unwrap_err().to_string(), format!("{format}, not AMD GPU machine code"));
    }
}

#[test]
fn code_that_starts_like_another_format_is_still_code() {
    let end = [0x00, 0x00, 0x81, 0xbf].repeat(20);
    let starts: [&[u8]; 9] = [
        b"\x64\x86\0\x02",
        b"MZ\0\x02",
        b"\x1f\x8b\x08\x02",
        b"\x03\x02\x23\x07",
        b"PK\x03\x04",
        b"\x78\x9c\0\x02",
        b"s_no",
        b"{$dyzDfy",
        b"i\x84*ZrGoM",
    ];
    for start in starts {
        assert_eq!([FileKind::of(start), FileKind::of(&[start, &end].concat())], [None; 2], "{start:x?}");
    }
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
    let library = archive(false, &[("a.o", &object)]);
    let cases: [(&[u8], &str); 14] = [
        (&object[..40], "damaged ELF file: its header is cut off"),
        (&object[..100], "damaged ELF file: its section table ends at byte"),
        (&plain[..40], "the bundle at offset 0x0: damaged: its header is cut off"),
        (&plain[..plain.len() - 1], "entry \"hip-amdgcn-amd-amdhsa--gfx1030\": damaged: it reaches past the end"),
        (&bundle(&[("hip-amdgcn-amd-amdhsa--gfx900", b"BC\xc0\xde")]), "LLVM bitcode, not AMD GPU machine code"),
        (&zlib_bundle(3, plain.len() - 1), "it does not unpack to the"),
        (&zlib_bundle(3, 1 << 40), "it unpacks to 1099511627776 bytes, and the limit is"),
        (&zlib_bundle(4, 0), "version 4 of compressed bundles is not supported"),
        (&host, "its contents do not match its hash"),
        (&library[..library.len() - 2], "member \"a.o\": damaged static library"),
        (&archive(false, &[("a.o", &object[..100])]), "member \"a.o\": damaged ELF file"),
        (&archive(true, &[("a.o", &object)]), "a thin archive"),
        (b"\x10\xff\x10\xad\x01\0\0\0", "its header is cut off"),
        (&fixture("host.obj")[..60], "damaged COFF or PE file"),
    ];
    for (file, cause) in cases {
        let message = print_file("", file, Format::Listing).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn mangled_files_never_panic_and_their_source_gives_their_code_back() {
    let size = plain_bundle().len();
    let mut files = vec![plain_bundle(), zlib_bundle(1, size), archive(false, &[("a.o", &fixture("offload.o"))])];
    files.extend(["symbols.o", "waves.hsaco", "host.o", "host.obj", "host.dll", "pal-1.o", "pal-2.o"].map(fixture));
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
