//! Scattered parameters. Each run of them that lies in one piece is a batch for the kernel.

use super::{Error, Surface};
use crate::bezier::{Output, Parameters, Real, Stores, scatter};

impl<T: Real, const N: usize> Surface<T, N> {
    /// Evaluates at scattered `[u, v]` pairs.
    pub fn eval_points(&self, parameters: &[[T; 2]], Output(stores): Output<'_, T, N>) -> Result<(), Error> {
        self.eval_runs(parameters, |&pair| pair, Parameters::Pairs, stores)
    }

    pub(super) fn eval_runs<'a, P>(
        &self,
        mut parameters: &'a [P],
        pair: impl Fn(&P) -> [T; 2],
        batch: impl Fn(&'a [P]) -> Parameters<'a, T>,
        mut stores: Stores<'_, T>,
    ) -> Result<(), Error> {
        stores.check(parameters.len())?;
        if let [piece] = self.pieces() {
            scatter(&piece.0, batch(parameters), &mut stores);
            return Ok(());
        }
        let piece_at = |parameter: &P| self.piece_at(pair(parameter)[0], pair(parameter)[1]);
        while let Some(piece) = parameters.first().map(piece_at) {
            let len = 1 + parameters[1..].iter().take_while(|next| piece_at(next) == piece).count();
            let run = parameters.split_off(..len).unwrap_or_default();
            scatter(&self.pieces()[piece].0, batch(run), &mut stores.take(len));
        }
        Ok(())
    }
}
