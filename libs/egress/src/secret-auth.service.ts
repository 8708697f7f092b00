import { Injectable } from '@nestjs/common';
import { Clock, type HostCall, Refusal } from '#libs/kernel';
import { BlockedError, SecretPendingError } from '#libs/plugin-sdk';
import { httpDestination, SecretCourier } from '#libs/secrets';
import type { AddressGuard } from './address-guard.js';
import { type Carrier, carrierOf, type Sealed } from './carriers.js';
import { hostOf } from './host-and-port.js';
import type { Auth, Outgoing } from './request.js';

const MINUTE_MS = 60_000;

interface Sender {
  plugin: string;
  guard: AddressGuard;
  call: HostCall;
}

/** Puts one of the owner's secrets into a request whose address has been admitted. */
@Injectable()
export class SecretAuth {
  /** When each plugin lately sent each secret that has a rate limit. */
  private readonly sent = new Map<string, number[]>();

  constructor(
    private readonly courier: SecretCourier,
    private readonly clock: Clock,
  ) {}

  async seal(outgoing: Outgoing, auth: Auth, { plugin, guard, call }: Sender): Promise<Sealed> {
    const carrier = carrierOf(outgoing, auth, guard);
    if (outgoing.url.protocol !== 'https:')
      throw new BlockedError('scheme', 'A secret is sent only over HTTPS.');
    const rateKey = `${plugin} ${auth.secret.trim().normalize()}`;
    // Checked before the use too, so that a request that cannot go spends no approval.
    this.recentSends(rateKey, carrier);

    const sealed = Promise.withResolvers<Sealed>();
    const deliver = async (value: string): Promise<void> => {
      this.countSend(rateKey, carrier);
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

  private countSend(key: string, carrier: Carrier): void {
    if (carrier.perMinute)
      this.sent.set(key, [...this.recentSends(key, carrier), this.clock.now().getTime()]);
  }

  /** Throws when they have reached the limit. */
  private recentSends(key: string, { perMinute = Infinity }: Carrier): number[] {
    const since = this.clock.fromNow(-MINUTE_MS).getTime();
    const recent = (this.sent.get(key) ?? []).filter((time) => time > since);
    if (recent.length < perMinute) return recent;
    throw new Refusal(
      'too-many',
      `A password is sent at most ${perMinute} times a minute. Wait, and try again.`,
    );
  }
}
