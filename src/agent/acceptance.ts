import type { AcceptanceModel, Offer } from '../contract/acceptance-model';

export const PRIOR_ACCEPTANCE: AcceptanceModel = { accepted: 2, total: 4 };

/** The chance that this person accepts the offer. */
export function predictAcceptance(model: AcceptanceModel, offer: Offer): number {
  return (model.accepted / model.total) * (offer.repeated ? 0.5 : 1);
}

export function learnAcceptance(
  model: AcceptanceModel,
  offer: Offer,
  accepted: boolean,
): AcceptanceModel {
  const weight = offer.repeated ? 0.5 : 1;
  return { accepted: model.accepted + Number(accepted) * weight, total: model.total + weight };
}
