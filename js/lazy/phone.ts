// Phone numbers. The full metadata, because the smaller sets check little more than a number's length.

import { type CountryCode, isSupportedCountry, parsePhoneNumberFromString } from "libphonenumber-js/max";

export const isSupportedRegion: (region: string) => boolean = isSupportedCountry;

/** The number in E.164, if the text is a valid number and nothing else. */
export function toE164(text: string, region: string | undefined): string | undefined {
  const country =
    region !== undefined && isSupportedRegion(region) ? { defaultCountry: region as CountryCode } : {};
  const number = parsePhoneNumberFromString(text, { ...country, extract: false });
  // E.164 has no field for an extension, and dropping it would lose data.
  return number?.isValid() && !number.ext ? number.number : undefined;
}
