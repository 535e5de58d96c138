//! The nine properties.

use super::Error;
use super::enums::*;
use crate::gl::Enum;
use crate::mesh::apart::{Sampling, View};

const METHODS: [Enum; 5] =
    [PATH_LENGTH, PARAMETRIC_ERROR, DOMAIN_DISTANCE, OBJECT_PARAMETRIC_ERROR, OBJECT_PATH_LENGTH];

pub struct Properties {
    pub mode: Enum,
    pub display: Enum,
    pub auto_load: bool,
    pub culling: bool,
    method: Enum,
    length: f32,
    error: f32,
    steps: [f32; 2],
}

impl Default for Properties {
    fn default() -> Self {
        Self {
            mode: NURBS_RENDERER,
            display: FILL,
            auto_load: true,
            culling: false,
            method: PATH_LENGTH,
            length: 50.,
            error: 0.5,
            steps: [100.; 2],
        }
    }
}

impl Properties {
    pub fn set(&mut self, property: Enum, value: f32) -> Result<(), Error> {
        let among =
            |choices: &[Enum], error| choices.iter().copied().find(|&c| c as f32 == value).ok_or(error);
        let positive = if 0. < value && value.is_finite() { Ok(value) } else { Err(Error::InvalidValue) };
        match property {
            NURBS_MODE => self.mode = among(&[NURBS_RENDERER, NURBS_TESSELLATOR], Error::InvalidEnum)?,
            DISPLAY_MODE => {
                self.display = among(&[FILL, OUTLINE_POLYGON, OUTLINE_PATCH], Error::InvalidValue)?
            }
            AUTO_LOAD_MATRIX => self.auto_load = value != 0.,
            CULLING => self.culling = value != 0.,
            SAMPLING_METHOD => {
                self.method = among(&METHODS, Error::InvalidValue)?;
                // The specification does not say so, but libGLU does it.
                self.auto_load &= !matches!(self.method, OBJECT_PARAMETRIC_ERROR | OBJECT_PATH_LENGTH);
            }
            SAMPLING_TOLERANCE => self.length = positive?,
            PARAMETRIC_TOLERANCE => self.error = positive?,
            U_STEP => self.steps[0] = positive?,
            V_STEP => self.steps[1] = positive?,
            _ => return Err(Error::InvalidEnum),
        }
        Ok(())
    }

    pub fn get(&self, property: Enum) -> Result<f32, Error> {
        Ok(match property {
            NURBS_MODE => self.mode as f32,
            DISPLAY_MODE => self.display as f32,
            AUTO_LOAD_MATRIX => self.auto_load.into(),
            CULLING => self.culling.into(),
            SAMPLING_METHOD => self.method as f32,
            SAMPLING_TOLERANCE => self.length,
            PARAMETRIC_TOLERANCE => self.error,
            U_STEP => self.steps[0],
            V_STEP => self.steps[1],
            _ => return Err(Error::InvalidEnum),
        })
    }

    pub fn is_in_pixels(&self) -> bool {
        matches!(self.method, PATH_LENGTH | PARAMETRIC_ERROR)
    }

    /// With no view, tolerances are in the object's units.
    pub fn sampling(&self, view: Option<View>) -> Sampling {
        match self.method {
            DOMAIN_DISTANCE => Sampling::Steps(self.steps.map(f64::from)),
            PATH_LENGTH | OBJECT_PATH_LENGTH => Sampling::Length(self.length.into(), view),
            _ => Sampling::Error(self.error.into(), view),
        }
    }
}
