import { Injectable } from '@nestjs/common';
import { Clock, type HostCall, Refusal } from '#libs/kernel';
import { BlockedError, SecretPendingError } from '#libs/plugin-sdk';
import { httpDestination, RateLimit, SecretCourier } from '#libs/secrets';
import type { AddressGuard } from './address-guard.js';
import { carrierOf, type Sealed } from './carriers.js';
import { hostOf } from './host-and-port.js';
import type { Auth, Outgoing } from './request.js';

const PASSWORDS_PER_MINUTE = 120;

interface Sender {
  plugin: string;
  guard: AddressGuard;
  call: HostCall;
}

/** Puts one of the owner's secrets into a request whose address has been admitted. */
@Injectable()
export class SecretAuth {
  private readonly passwords: RateLimit;

  constructor(
    private readonly courier: SecretCourier,
    clock: Clock,
  ) {
    this.passwords = new RateLimit(PASSWORDS_PER_MINUTE, clock);
  }

  async seal(outgoing: Outgoing, auth: Auth, { plugin, guard, call }: Sender): Promise<Sealed> {
    const carrier = carrierOf(outgoing, auth, guard);
    if (outgoing.url.protocol !== 'https:')
      throw new BlockedError('scheme', 'A secret is sent only over HTTPS.');
    const limit = carrier.kind === 'http.basic' ? this.passwords : undefined;
    const rateKey = `${plugin} ${auth.secret.trim().normalize()}`;
    // Checked before the use too, so that a request that cannot go spends no approval.
    if (limit && !limit.hasRoom(rateKey)) throw tooOften();

    const sealed = Promise.withResolvers<Sealed>();
    const deliver = async (value: string): Promise<void> => {
      if (limit && !limit.take(rateKey)) throw tooOften();
      sealed.resolve(carrier.insert(value));
    };
    const destination = { ...httpDestination(carrier.kind), deliver };
    const target = { plugin, host: hostOf(outgoing.url), header: carrier.header };
    const result = await this.courier.use({ secret: auth.secret, plugin, destination, target }, call);
    if ('refused' in result) throw new Refusal('conflict', result.refused);
    if ('pending' in result) {
      const message = `The owner has been asked whether ${plugin} may use the secret "${auth.secret}". Try again once they have answered.`;
      throw new SecretPendingError(result.pending, message);
    }
    return sealed.promise;
  }
}

function tooOften(): Refusal {
  return new Refusal(
    'too-many',
    `A password is sent at most ${PASSWORDS_PER_MINUTE} times a minute. Wait, and try again.`,
  );
}
