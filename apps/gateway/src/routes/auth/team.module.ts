import { Module } from '@nestjs/common';
import { AdminSupportController } from './admin-support.controller.js';
import { BrandingController } from './branding.controller.js';
import { InvitationsController } from './invitations.controller.js';
import { MembersController } from './members.controller.js';
import { SupportController } from './support.controller.js';
import { TenantsController } from './tenants.controller.js';

@Module({
  controllers: [
    MembersController,
    InvitationsController,
    TenantsController,
    BrandingController,
    SupportController,
    AdminSupportController,
  ],
})
export class TeamRoutes {}
