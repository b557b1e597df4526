//! The wave sizes in the metadata of PAL, the run time of AMD's graphics drivers.
//!
//! Each hardware stage of a pipeline has its own. The oldest metadata is a list of registers and their values. Later
//! versions are MessagePack: version 2 still has the registers, and version 3 has their fields by name.

use isa_asm::ByteOrder::Little;
use rmpv::{ValueRef as Value, decode::read_value_ref_with_max_depth};

use super::{Error, WaveSize};

/// Far more than the metadata has, and little enough for any stack.
const MAX_DEPTH: usize = 64;

/// A hardware stage of a pipeline.
pub(super) struct Stage {
    /// The names that its entry point may have, the likeliest first.
    pub(super) names: Vec<String>,
    pub(super) wave_size: Option<WaveSize>,
    /// Whether the pipeline is known to have the stage, even if no symbol has such a name.
    pub(super) is_used: bool,
}

/// A register's number, and its key in version 3.
type Register = (u64, &'static str);
/// The bit of a register that makes a stage run 32 lanes.
type Switch = (Register, u32);

const VGT_SHADER_STAGES_EN: Register = (0xa2d5, ".vgt_shader_stages_en");
const SPI_PS_IN_CONTROL: Register = (0xa1b6, ".spi_ps_in_control");
const COMPUTE_DISPATCH_INITIATOR: Register = (0x2e00, ".compute_dispatch_initiator");

/// The stages in PAL's order, each with its switch. LS and ES are gone where waves can have 32 lanes.
const STAGES: [(&str, Option<Switch>); 7] = [
    ("ls", None),
    ("hs", Some((VGT_SHADER_STAGES_EN, 21))),
    ("es", None),
    ("gs", Some((VGT_SHADER_STAGES_EN, 22))),
    ("vs", Some((VGT_SHADER_STAGES_EN, 23))),
    ("ps", Some((SPI_PS_IN_CONTROL, 15))),
    ("cs", Some((COMPUTE_DISPATCH_INITIATOR, 15))),
];

/// In a list of registers, this key gives how many vector registers the first stage uses. The other stages follow.
const FIRST_USED_VGPRS: u64 = 0x1000_0021;

fn usual_name(stage: &str) -> String {
    format!("_amdgpu_{stage}_main")
}

fn size_if(is_wave32: bool) -> WaveSize {
    if is_wave32 { WaveSize::Wave32 } else { WaveSize::Wave64 }
}

/// The stages in a list of registers. One that is not listed is zero.
pub(super) fn from_registers(note: &[u8]) -> Vec<Stage> {
    let register = |key| note.chunks_exact(8).find(|it| Little.read(&it[..4]) == key).map(|it| Little.read(&it[4..]));
    let stage = |((name, switch), used_vgprs): (&(&str, Option<Switch>), u64)| {
        let is_wave32 = switch.map(|((number, _), bit)| register(number).unwrap_or(0) >> bit & 1 != 0);
        let is_used = register(used_vgprs).is_some() || is_wave32 == Some(true);
        Stage { names: vec![usual_name(name)], wave_size: is_wave32.map(size_if), is_used }
    };
    STAGES.iter().zip(FIRST_USED_VGPRS..).map(stage).collect()
}

/// The stages in a MessagePack document.
pub(super) fn from_message_pack(mut note: &[u8]) -> Result<Vec<Stage>, Error> {
    let document = read_value_ref_with_max_depth(&mut note, MAX_DEPTH)
        .map_err(|_| Error::DamagedElf("its PAL metadata is cut off or nested too deeply".into()))?;
    let pipelines = field(&document, "amdpal.pipelines").and_then(Value::as_array).into_iter().flatten();
    let stages = pipelines.flat_map(|pipeline| STAGES.map(|(name, switch)| stage(pipeline, name, switch)));
    Ok(stages.collect())
}

fn stage(pipeline: &Value<'_>, name: &str, switch: Option<Switch>) -> Stage {
    let stage = field(pipeline, ".hardware_stages").and_then(|stages| field(stages, &format!(".{name}")));
    let own = |key| field(stage?, key);
    let stated = own(".wavefront_size").and_then(Value::as_u64).filter(|size| matches!(size, 32 | 64));
    let switched = || {
        let ((number, key), bit) = switch?;
        let named = field(pipeline, ".graphics_registers").and_then(|registers| field(registers, key));
        if let Some(&Value::Boolean(is_on)) = named.and_then(|register| field(register, &format!(".{name}_w32_en"))) {
            return Some(is_on);
        }
        let register = entry(field(pipeline, ".registers")?, |key| key.as_u64() == Some(number));
        Some(register.and_then(Value::as_u64).unwrap_or(0) >> bit & 1 != 0)
    };
    let given_names = [".entry_point_symbol", ".entry_point"].into_iter().filter_map(|key| text(own(key)?));
    Stage {
        names: given_names.map(str::to_owned).chain([usual_name(name)]).collect(),
        wave_size: stated.map(|size| size == 32).or_else(switched).map(size_if),
        // The compiler also adds a compute stage to hold the settings of plain functions.
        is_used: stated.is_some() || own(".vgpr_count").is_some(),
    }
}

fn text<'a>(value: &'a Value<'_>) -> Option<&'a str> {
    if let Value::String(text) = value { text.as_str() } else { None }
}

fn entry<'a, 'b>(map: &'a Value<'b>, is_wanted: impl Fn(&Value<'b>) -> bool) -> Option<&'a Value<'b>> {
    let Value::Map(entries) = map else { return None };
    entries.iter().find(|(key, _)| is_wanted(key)).map(|(_, value)| value)
}

fn field<'a, 'b>(map: &'a Value<'b>, name: &str) -> Option<&'a Value<'b>> {
    entry(map, |key| text(key) == Some(name))
}
